/**
 * A pond under the drop rules themselves, with no knowledge of basins.
 *
 * A level surface is a run of columns. One with no deeper neighbour is a pit. A pit of width w rises one unit
 * with every w drops, and only then can it meet a neighbour, so whole numbers describe every state exactly.
 * Water that runs from one surface to another keeps running there until the two join, so paths are remembered,
 * as in a disjoint-set forest, and a drop costs nearly O(1).
 */
export class Terrain {
  private readonly columns: number;
  /** All the whole-number state in one array, so that `drain` is a single copy. */
  private readonly state: Int32Array;
  private readonly dryState: Int32Array;
  private readonly dryDepths: Float64Array;
  /** A surface's depth, kept at both of its ends. */
  private readonly depths: Float64Array;
  /** At each end of a surface, its other end. */
  private readonly otherEnd: Int32Array;
  /** A column further along the water's path; a pit's first column points at itself. */
  private readonly downstream: Int32Array;
  /** At a pit's first column, the drops it takes to rise to the next whole depth. */
  private readonly room: Int32Array;

  constructor(depths: readonly number[]) {
    const columns = depths.length;
    this.columns = columns;
    this.state = new Int32Array(3 * columns);
    this.otherEnd = this.state.subarray(0, columns);
    this.downstream = this.state.subarray(columns, 2 * columns);
    this.room = this.state.subarray(2 * columns);
    this.dryDepths = Float64Array.from(depths);
    this.depths = this.dryDepths.slice();
    for (let first = 0, last = 0; first < columns; first = ++last) {
      while (depths[last + 1] === depths[first]) this.downstream[++last] = first;
      this.settle(first, last, depths[first]);
    }
    this.dryState = this.state.slice();
  }

  /** Takes all the water out. */
  drain(): void {
    this.state.set(this.dryState);
    this.depths.set(this.dryDepths);
  }

  /** Lets a drop fall on `column`. True when it comes to rest on the turtle's, which ends the rain. */
  drop(column: number): boolean {
    const { downstream } = this;
    let pit = column;
    while (downstream[pit] !== pit) {
      downstream[pit] = downstream[downstream[pit]];
      pit = downstream[pit];
    }
    if (pit === 0) return true;
    if (--this.room[pit] === 0) this.rise(pit);
    return false;
  }

  /** Raises a pit by one unit and joins it to the neighbours that it is now level with. */
  private rise(pit: number): void {
    const { depths, otherEnd } = this;
    const depth = depths[pit] - 1;
    const end = otherEnd[pit];
    const first = depths[pit - 1] === depth ? otherEnd[pit - 1] : pit;
    const last = end + 1 < this.columns && depths[end + 1] === depth ? otherEnd[end + 1] : end;
    this.downstream[pit] = first;
    this.settle(first, last, depth);
  }

  /** Records a surface and where it sheds its water: left if deeper, else right if deeper, else nowhere. */
  private settle(first: number, last: number, depth: number): void {
    const { depths, otherEnd, downstream } = this;
    depths[first] = depth;
    depths[last] = depth;
    otherEnd[first] = last;
    otherEnd[last] = first;
    this.room[first] = last - first + 1;
    if (first > 0 && depths[first - 1] > depth) downstream[first] = first - 1;
    else if (last + 1 < this.columns && depths[last + 1] > depth) downstream[first] = last + 1;
    else downstream[first] = first;
  }
}
