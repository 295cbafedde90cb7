import { keep, kept } from '../../storage.ts';
import { useKept } from '../../ui/use-kept.ts';

/** Who this tab is in a room: its host, a player, both, or neither. */
export interface Seat {
  room: string;
  hostToken?: string;
  player?: number;
  token?: string;
}

const LATEST = 'latest seat';
const nameOf = (room: string): string => `seat in ${room}`;

export const roomAddress = (id: string): string => `#/cards/room/${id}`;

/** The browser's latest seat outlives its tab: a phone that scans the code again opens a new one. */
export const latestSeat = (): Seat | undefined => kept<Seat>(LATEST, 'localStorage');

export function takeSeat(seat: Seat): void {
  keep(nameOf(seat.room), seat);
  keep(LATEST, seat, 'localStorage');
}

export function useSeat(room: string): [Seat, (seat: Seat) => void] {
  const [seat, setSeat] = useKept<Seat>(nameOf(room), () => ({ room }));
  function sit(taken: Seat): void {
    takeSeat(taken);
    setSeat(taken);
  }
  return [seat, sit];
}
