export default function runBatch() {
  throw new Error('this thread is out of order');
}
