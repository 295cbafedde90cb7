import { grouped } from '../../text/wording.ts';
import { plainText, readCells } from './cells.ts';
import { attempt, type Found, Misread, type Role, type Sink } from './found.ts';
import { BANK_HASH, plainName, ratingName, readRating, roleOf } from './names.ts';
import { addRecord, type Field } from './record.ts';
import { Rows } from './rows.ts';
import { cellOf, EMPTY, gridOf, highest, isWholeGrid, wrongCellCount } from './symbols.ts';
import { readField } from './text.ts';

/** A list is held whole up to here, so that a list of ratings beside it can still be matched with it. */
const MAX_HELD_CELLS = 100_000 * 81;
const MAX_VALUES_WITHOUT_GRID = 1_000_000;
const MAX_DEPTH = 200;

/** A member of a branch: a plain value, a list of cells, or what has been read from either. */
interface Member {
  name: string;
  line: number;
  value?: string | number | null;
  cells?: string;
  values?: Member[];
  field?: Field;
}

interface Branch {
  name: string;
  role?: Role;
  members: Member[];
}

/** Finds the records in a JSON or XML document as its parser reports them. Items of a list have no name. */
export class Tree {
  private readonly sink: Sink;
  private readonly branches: Branch[] = [{ name: '', members: [] }];
  private readonly names = new Map<string, string>();
  private heldCells = 0;
  private idle = 0;

  constructor(sink: Sink) {
    this.sink = sink;
  }

  open(key: string, line: number): void {
    const name = this.nameOf(key);
    const inherited = this.top.role === 'puzzle' ? undefined : this.top.role;
    const role = inherited ?? (name ? roleOf(name) : this.top.role);
    if (this.branches.push({ name, role, members: [] }) > MAX_DEPTH)
      throw new Misread(line, `is nested over ${MAX_DEPTH} deep`);
  }

  leaf(key: string, value: string | number | null, line: number): void {
    const member: Member = { name: this.nameOf(key), line, value };
    const text = typeof value === 'string' ? plainText(value.trim() ? value : '') : '';
    const cells = text.length > 3 && text.length !== 81 && !/[\n[]/.test(text) ? readCells(text) : undefined;
    if (cells && cells.length > 3 && cells.length <= 64) member.cells = cells;
    else if (text.length >= 16) member.field = readField(value as string, line, this.sink.size);
    this.add(member);
  }

  close(line: number): void {
    const branch = this.branches.pop() as Branch;
    const { name, members } = branch;
    const isList =
      members.every((it) => it.name === members[0].name) && (members.length > 1 || !members[0]?.name);
    if (!isList) {
      const hasGrids = this.addRecord(branch);
      // As in `{"puzzle": …, "meta": {"rating": 2}}`.
      if (!hasGrids && name) for (const member of members) if (ratingName([member.name])) this.add(member);
      return;
    }
    const cells = members
      .map((it) => (it.value === undefined ? undefined : cellOf(plainText(String(it.value ?? '')))))
      .join('');
    const first = members[0]?.line ?? line;
    if (cells.length === members.length && cells.length > 3) {
      this.add({ name, line: first, cells: cells.replaceAll(EMPTY, '.'), values: members });
    } else if (members.some((it) => it.field || it.cells) && !ratingName([name])) {
      this.add({ name, line: first, field: this.merged(members) });
    } else this.add({ name, line: first, values: members });
  }

  private get top(): Branch {
    return this.branches[this.branches.length - 1];
  }

  /** Keys that only count, as pandas writes them, make a list. */
  private nameOf(key: string): string {
    if (/^\d*$/.test(key)) return '';
    if (this.names.size > 1000) this.names.clear();
    const name = this.names.get(key) ?? plainName(key.slice(0, 100));
    this.names.set(key, name);
    return name;
  }

  private add(member: Member): void {
    const { top } = this;
    top.members.push(member);
    const found = member.field?.grids.length || (member.cells?.length ?? 0) >= 16;
    if (found) this.idle = 0;
    else if (++this.idle > MAX_VALUES_WITHOUT_GRID) {
      throw new Misread(member.line, `comes after ${grouped(MAX_VALUES_WITHOUT_GRID)} values without a grid`);
    }
    this.heldCells += Math.max(81, member.field?.grids[0]?.cells.length ?? member.cells?.length ?? 0);
    // Rows are not parted from their grid, nor cells from their row.
    const isLong = this.heldCells > MAX_HELD_CELLS && top.members.length > 4096;
    if (isLong || (this.branches.length === 1 && !member.cells)) this.flush(top);
  }

  end(): void {
    this.flush(this.top);
  }

  private flush(branch: Branch): void {
    this.addRecord(branch);
    branch.members = [];
    this.heldCells = 0;
  }

  /** One field from the items of a list, or from the members of a record that share a name. */
  private merged(members: Member[]): Field {
    if (members.length === 1 && members[0].field) return members[0].field;
    const grids: Found[] = [];
    const rows = new Rows({ size: this.sink.size, add: (found): void => void grids.push(found) });
    const fault = attempt(() => {
      for (const { cells, field, value, line } of members) {
        if (cells && cells.length <= 64) {
          rows.add({ cells, line });
          continue;
        }
        rows.close();
        if (cells && isWholeGrid(cells.length)) grids.push({ cells: gridOf(cells, [line]), line });
        else if (cells || (typeof value === 'string' && /^[\d.]{3}$/.test(value) && grids.length > 0)) {
          throw new Misread(line, wrongCellCount((cells ?? String(value)).length));
        } else if (field?.fault && (field.isGridLike || !members.some((it) => it.field?.grids.length)))
          throw field.fault;
        else for (const found of field?.grids ?? []) grids.push(found);
      }
      rows.close();
    });
    if (!fault) return { grids };
    const cells = members.map((it) => it.cells ?? '').join('');
    const isGridLike = cells.length >= 60 || (cells.length >= 14 && highest(cells) < 9);
    return {
      grids: [],
      fault,
      isGridLike: isGridLike || members.some(({ field }) => field?.isGridLike || field?.grids.length),
    };
  }

  private addRecord(branch: Branch): boolean {
    const { members } = branch;
    const rated = ratingName(members.map(({ name }) => name));
    const byName = new Map<string, Member[]>();
    for (const member of members) {
      if (byName.has(member.name)) byName.get(member.name)?.push(member);
      else byName.set(member.name, [member]);
    }
    const fields: Field[] = [];
    for (const [name, group] of byName) {
      const role =
        (branch.role === 'puzzle' ? undefined : branch.role) ?? (name ? roleOf(name) : branch.role);
      const [{ value, line }] = group;
      if (name === rated) continue;
      if (group.some((it) => it.field || it.cells)) fields.push(Object.assign(this.merged(group), { role }));
      else if (
        name &&
        role === 'puzzle' &&
        (value === null || (typeof value === 'string' && /^[\d.]*$/.test(value)))
      ) {
        fields.push({ role, grids: [], fault: new Misread(line, wrongCellCount(value?.length ?? 0)) });
      }
    }
    if (fields.length === 0) return false;
    const ratings = (byName.get(rated ?? '\0') ?? []).flatMap((it) => it.values ?? it).map(ratingOf);
    const id = members.find(({ name, value }) => name === 'hash' && BANK_HASH.test(String(value)))?.value;
    const hasGrids = fields.some(({ grids }) => grids.length > 0);
    // What the lists around it hold came first.
    for (const outer of hasGrids ? this.branches : []) {
      if (outer !== branch && outer.members.length > 0 && !outer.members[0].name) this.flush(outer);
    }
    addRecord(this.sink, fields, ratings, id as string | undefined);
    return hasGrids;
  }
}

function ratingOf({ value, line }: Member): number | null {
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  // "Level 3" is a word.
  return /^[a-z]{3}|[a-z]{3}$/i.test(value ?? '') ? null : readRating(value?.trim() ?? '', line);
}
