const STORED_AS = 'puzzle-lab key';

/** Shows the prompt. It gives the key that was typed, or null when the user declines. */
type Asker = (refusedOne: boolean) => Promise<string | null>;

let asker: Asker = async () => null;
let asking: Promise<boolean> | undefined;
let key = remembered();

// A browser that blocks site data throws on any use of its storage. The key then lasts until a reload.
function remembered(): string | null {
  try {
    return sessionStorage.getItem(STORED_AS);
  } catch {
    return null;
  }
}

function remember(typed: string): void {
  key = typed;
  try {
    sessionStorage.setItem(STORED_AS, typed);
  } catch {}
}

export function currentKey(): string | null {
  return key;
}

export function askForKeysWith(prompt: Asker): void {
  asker = prompt;
}

/** Whether there is now another key to try. All the requests that were refused share one prompt. */
export async function replaceKey(refused: string | null): Promise<boolean> {
  if (key !== refused) return true;
  asking ??= asker(refused !== null).then((typed) => {
    asking = undefined;
    if (typed !== null) remember(typed);
    return typed !== null;
  });
  return asking;
}
