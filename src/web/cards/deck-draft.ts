import { typedNumber } from '../format.ts';
import { type Look, lookRequest, SHOP_GAME } from './look.tsx';

export interface DeckDraft extends Look {
  /** A line for each category, with commas between its names. */
  names: string;
  size: string;
  matchShare: string;
  seed: string;
  paper: string;
  cardSize: string;
  bleed: string;
  cutMarks: boolean;
  itemCards: boolean;
  answerKey: boolean;
}

export const FIRST_DECK: DeckDraft = {
  ...SHOP_GAME,
  names: '',
  size: '',
  matchShare: '',
  seed: '',
  paper: 'a4',
  cardSize: 'poker',
  bleed: '',
  cutMarks: true,
  itemCards: true,
  answerKey: true,
};

/** Every page and the PDF must be of one deck, so there is always a seed. */
export function deckRequest(draft: DeckDraft, drawnSeed: number): object {
  const categories = draft.names.split('\n').filter((line) => line.trim());
  return {
    ...draft,
    ...lookRequest(draft),
    names:
      draft.theme === 'text' && categories.length > 0 ? categories.map((line) => line.split(',')) : undefined,
    size: typedNumber(draft.size),
    matchShare: typedNumber(draft.matchShare),
    bleed: typedNumber(draft.bleed),
    seed: typedNumber(draft.seed) ?? drawnSeed,
  };
}
