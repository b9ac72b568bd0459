// Loaded into `serve`. On SIGUSR2 it prints the longest turn of the event loop since the last time, and the peak memory.
// A turn is measured in the thread's own CPU time, which other processes do not stretch. Only Linux tells that.
const { readFileSync } = require('node:fs');

if (require('node:worker_threads').isMainThread) {
  const cpuMs = () =>
    process.platform === 'linux' ? parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8')) / 1e6 : 0;
  let [last, longestMs, peakBytes] = [cpuMs(), 0, 0];
  setInterval(() => {
    const now = cpuMs();
    [last, longestMs, peakBytes] = [
      now,
      Math.max(longestMs, now - last),
      Math.max(peakBytes, process.memoryUsage.rss()),
    ];
  }, 5).unref();
  process.on('SIGUSR2', () => {
    console.log(JSON.stringify({ probe: { longestMs, peakMib: peakBytes / 2 ** 20 } }));
    [longestMs, peakBytes] = [0, 0];
  });
}
