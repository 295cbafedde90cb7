#!/usr/bin/env node
import { HELP } from './command/help.ts';
import { VERSION } from './version.ts';

type Command = Promise<{ main(args: string[]): Promise<void> }>;

/** Each is loaded only if it is asked for, so that none waits for the others' libraries. */
const COMMANDS: Record<string, () => Command> = {
  run: (): Command => import('./command/run.ts'),
  tune: (): Command => import('./command/tune.ts'),
  pond: (): Command => import('./command/pond.ts'),
};

async function main(args: string[]): Promise<void> {
  if (args.includes('--help') || args.includes('-h')) return console.log(HELP);
  if (args.includes('--version') || args.includes('-v')) return console.log(VERSION);
  const [name, ...rest] = args;
  if (Object.hasOwn(COMMANDS, name)) return (await COMMANDS[name]()).main(rest);
  return (await import('./command/serve.ts')).main(args);
}

main(process.argv.slice(2)).catch(async (error) => {
  const { exitWith } = await import('./command/failure.ts');
  exitWith(error);
});
