// Loaded ahead of a measured program. As the process exits, it writes what it used to descriptor 3.
const { existsSync, readFileSync, writeSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const TICKS_A_SECOND = 100;

function usage() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const cpu = (userCPUTime + systemCPUTime) / 1e6;
  if (!existsSync('/proc/self/status')) return { cpu, peakBytes: maxRSS * 1024 };
  // On Linux maxRSS starts at the parent's size, and the time of finished child processes can be had too.
  const peakBytes = 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]);
  const [childUser, childSystem] = readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1).split(' ').slice(13);
  return { cpu: cpu + (Number(childUser) + Number(childSystem)) / TICKS_A_SECOND, peakBytes };
}

// Threads and forked processes inherit this file.
if (isMainThread && process.env.BENCH_PARENT === String(process.ppid)) {
  process.on('exit', () => writeSync(3, JSON.stringify(usage())));
}
