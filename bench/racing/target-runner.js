#!/usr/bin/env node
// irace's usual interface: a program that it starts for each trial, and that prints the cost.
import trial from './trial.js';

const { cost } = await trial({ settings: JSON.parse(process.env.SETTINGS), words: process.argv.slice(4) });
console.log(cost);
