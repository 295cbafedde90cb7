import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { z } from 'zod';
import type { ThemeList } from '../../contracts/cards.ts';
import { useGet } from '../api/use-reply.ts';
import { inWords } from '../format.ts';
import { Button } from '../ui/button.tsx';
import { Awaited } from '../ui/failure.tsx';
import { binder, CheckField, SelectField, TextField } from '../ui/fields.tsx';
import { itemCount, type Look, thingCategories } from './look.ts';

interface Props {
  look: Look;
  change: (changes: Partial<Look>) => void;
}

const SIDES = Array.from({ length: 10 }, (_, i) => String(i + 1));
const THEMES = { things: 'Things', shapes: 'Shapes', text: 'Text' };

export function LookFields({ look, change }: Props): VNode {
  const bind = binder(look, change);
  return (
    <>
      <SelectField label="Objects (n)" {...bind('n')} choices={SIDES} />
      <SelectField label="Categories (k)" {...bind('k')} choices={SIDES} />
      <SelectField label="Theme" {...bind('theme')} choices={Object.entries(THEMES)} />
    </>
  );
}

/** What the items are called or show, in a theme that leaves a choice. */
export function NameFields({ look, change }: Props): VNode | null {
  const [open, setOpen] = useState(look.things.length > 0);
  if (look.theme === 'shapes') return null;
  if (look.theme === 'text') {
    return (
      <TextField
        label="Your own names"
        rows={3}
        {...binder(look, change)('names')}
        placeholder={'cat, dog, owl, fox, hen\nred, blue, green, white, grey'}
        hint={`Optional. A line for each category, with ${itemCount(look)} names and commas between them.`}
      />
    );
  }
  return (
    <details class="more" open={open} onToggle={(event): void => setOpen(event.currentTarget.open)}>
      <summary>Choose the things</summary>
      {open && <ThingPicker look={look} change={change} />}
    </details>
  );
}

function ThingPicker({ look, change }: Props): VNode {
  const { data, error, reload } = useGet<z.output<typeof ThemeList>>('cards/themes');
  const theme = data?.items.find(({ name }) => name === 'things');
  if (!theme) return <Awaited error={error} reload={reload} />;
  const things = look.things.length > 0 ? look.things : theme.categories.map(({ choices }) => choices);
  const items = Array.from({ length: Math.min(itemCount(look), theme.maxItems) }, (_, item) => item);

  /** No two items may share an attribute, so one that is in use changes places. */
  function choose(category: number, item: number, name: string): void {
    const list = things[category];
    change({ things: things.with(category, list.with(list.indexOf(name), list[item]).with(item, name)) });
  }

  return (
    <div class="things">
      {items.map((item) => (
        <div key={item}>
          {thingCategories(look).map((category) => (
            <select
              key={category}
              aria-label={`${inWords(theme.categories[category].name)} of item ${item + 1}`}
              value={things[category][item]}
              onChange={(event): void => choose(category, item, event.currentTarget.value)}
            >
              {things[category].toSorted().map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          ))}
        </div>
      ))}
      <div class="row spaced">
        {look.k === '2' && (
          <CheckField
            label="Patterns, not colours"
            value={look.colourless}
            onChange={(colourless): void => change({ colourless, things })}
          />
        )}
        <Button class="chip" onClick={(): void => change({ things: [], colourless: false })}>
          Reset
        </Button>
      </div>
    </div>
  );
}
