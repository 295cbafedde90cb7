import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { latex } from '../../src/sudoku/export/latex.ts';
import { describeNeeding } from '../support/requirements.ts';
import { testFolder } from '../support/service.ts';

const hasTools = ['pdflatex', 'pdftotext'].every((tool) => !spawnSync(tool, ['-v']).error);
const OUTLINE_FONTS = '\\usepackage[T1]{fontenc}\\usepackage{lmodern}';

function compile(body, { options = '', packages = '' } = {}) {
  const cwd = testFolder();
  const opening = `\\documentclass[${options}]{article}\\usepackage{booktabs,graphicx}${packages}\\begin{document}`;
  writeFileSync(join(cwd, 'paper.tex'), `${opening}\n${latex.preamble}${body}\\end{document}`);
  spawnSync('pdflatex', ['-interaction=batchmode', 'paper.tex'], { cwd });
  expect(
    readFileSync(join(cwd, 'paper.log'), 'latin1').match(/^(!|Overfull|Missing character).*/gm),
  ).toBeNull();
  return execFileSync('pdftotext', ['-raw', 'paper.pdf', '-'], { cwd, encoding: 'utf8' });
}

describeNeeding('pdflatex and Poppler', hasTools)('LaTeX', () => {
  it('keeps the text of labels', () => {
    const labels = [
      'ρ=0.9',
      'a--b---c',
      'η≤2×3',
      'x,,y<<z>>',
      `"q"'s'!\`?\``,
      '\\input{x}$&%#_^~',
      '[1em]*',
      'éßł',
      'โคอิน',
      'ж🙂汉',
    ];
    const rows = labels.map((label) => [label]);
    const text = compile(latex.table(['Algorithm'], rows, 1), { packages: OUTLINE_FONTS });
    for (const label of labels) expect(text.replaceAll(' ', '')).toContain(label);
  });

  it.each(['', OUTLINE_FONTS])('compiles any character, with the packages "%s"', (packages) => {
    const ranges = [
      [0x1, 0x500],
      [0x1e00, 0x2330],
      [0x27e0, 0x27f0],
      [0xfe00, 0xfe10],
    ];
    const characters = ranges.flatMap(([first, end]) =>
      Array.from({ length: end - first }, (_, i) => String.fromCodePoint(first + i)),
    );
    const body = characters
      .map((character) => latex.paragraph(`${character}{${character}%${character}`))
      .join('');
    expect(compile(body, { packages })).toContain('ж');
  });

  it.each(['onecolumn', 'twocolumn'])('loses no row of a long table, and no long label, in %s', (options) => {
    const long = ['W'.repeat(64), 'ก'.repeat(64), 'nb-coin learningRate=0.05 populationSize=100'];
    const rows = Array.from({ length: 150 }, (_, i) => [long[i] ?? 'short', `row${i}.`]);
    const body = long.map((label) => latex.heading(label) + latex.paragraph(label)).join('');
    const text = compile(body + latex.table(['Algorithm', 'Row'], rows, 1), { options });
    expect(text.match(/row\d+\./g)).toEqual(rows.map(([, row]) => row));
  });
});
