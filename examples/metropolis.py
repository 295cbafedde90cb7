"""Reads one trial from standard input, and writes a line for each better grid. metropolis.mjs declares it."""
import json
import math
import random

trial = json.loads(input())
size, rows, columns = trial["size"], trial["boxRows"], trial["boxColumns"]
grid = trial["clues"]
random.seed(trial["seed"])

swappable = []
for top in range(0, size, rows):
    for left in range(0, size, columns):
        box = [(top + r) * size + left + c for r in range(rows) for c in range(columns)]
        blanks = [cell for cell in box if grid[cell] == 0]
        missing = sorted(set(range(1, size + 1)) - {grid[cell] for cell in box})
        for cell, digit in zip(blanks, random.sample(missing, len(missing))):
            grid[cell] = digit
        if len(blanks) > 1:
            swappable.append(blanks)


def duplicates(*cells):
    """In the rows and columns of these cells."""
    lines = [grid[row * size : (row + 1) * size] for row in {cell // size for cell in cells}]
    lines += [grid[column::size] for column in {cell % size for cell in cells}]
    return sum(size - len(set(line)) for line in lines)


cost, best = duplicates(*range(size * size)), math.inf
for evaluations in range(1, trial["budget"] + 1):
    if cost < best:
        best = cost
        # Without flush, the lab would see the line late or never.
        print(json.dumps({"grid": grid, "evaluations": evaluations}), flush=True)
    if cost == 0:
        break
    a, b = random.sample(random.choice(swappable), 2)
    before = duplicates(a, b)
    grid[a], grid[b] = grid[b], grid[a]
    change = duplicates(a, b) - before
    if change <= 0 or random.random() < math.exp(-change / trial["params"]["temperature"]):
        cost += change
    else:
        grid[a], grid[b] = grid[b], grid[a]
