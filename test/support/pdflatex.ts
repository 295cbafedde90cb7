import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { testFolder } from './folders.ts';
import { describeNeeding } from './requirements.ts';

const hasTools = ['pdflatex', 'pdftotext'].every((tool) => !spawnSync(tool, ['-v']).error);
export const describeWithLatex = describeNeeding('pdflatex and Poppler', hasTools);

/** The text of an article, which must compile with no error and nothing in its margins. */
export function compile(body, { options = '', packages = '', cwd = testFolder() } = {}) {
  const opening = `\\documentclass[${options}]{article}\\usepackage{booktabs,graphicx}${packages}\\begin{document}`;
  writeFileSync(join(cwd, 'paper.tex'), `${opening}\n${body}\\end{document}`);
  spawnSync('pdflatex', ['-interaction=batchmode', 'paper.tex'], { cwd });
  expect(
    readFileSync(join(cwd, 'paper.log'), 'latin1').match(/^(!|Overfull|Missing character).*/gm),
  ).toBeNull();
  return execFileSync('pdftotext', ['-raw', 'paper.pdf', '-'], { cwd, encoding: 'utf8' });
}
