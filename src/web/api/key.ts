import { keep, kept } from '../storage.ts';

/** Fires on the window when the user has typed a key. */
export const NEW_KEY = 'puzzle-lab-key';

/** Shows the prompt. It gives the key that was typed, or null when the user declines. */
type Asker = (refusedOne: boolean) => Promise<string | null>;

let asker: Asker = async () => null;
let asking: Promise<boolean> | undefined;

export function currentKey(): string | null {
  return kept<string>('API key') ?? null;
}

export function askForKeysWith(prompt: Asker): void {
  asker = prompt;
}

/** Whether there is now another key to try. All the requests that were refused share one prompt. */
export async function replaceKey(refused: string | null): Promise<boolean> {
  if (currentKey() !== refused) return true;
  asking ??= asker(refused !== null).then((typed) => {
    asking = undefined;
    if (typed === null) return false;
    keep('API key', typed);
    dispatchEvent(new Event(NEW_KEY));
    return true;
  });
  return asking;
}
