export default {
  name: 'rogue-program',
  parameters: {
    act: {
      type: 'choice',
      values: [
        'changes-clue',
        'dies',
        'chatters',
        'endless-line',
        'floods',
        'claims-solution',
        'sleeps',
        'ticks',
        'tells-secrets',
      ],
      default: 'dies',
    },
  },
  command: ['sh', 'rogue-program.sh'],
};
