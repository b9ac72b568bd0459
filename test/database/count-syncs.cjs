// Loaded into the embedded database's thread. It appends the inode of each file that is synced to SYNC_LOG.
// If a file of that name with ".fail" exists, the next sync fails as on a bad disk.
const fs = require('node:fs');
const { fsyncSync } = fs;
const log = process.env.SYNC_LOG;
fs.fsyncSync = (file) => {
  if (fs.existsSync(`${log}.fail`)) {
    fs.rmSync(`${log}.fail`);
    throw Object.assign(new Error('EIO: i/o error, fsync'), { code: 'EIO' });
  }
  fsyncSync(file);
  fs.appendFileSync(log, `${fs.fstatSync(file).ino}\n`);
};
