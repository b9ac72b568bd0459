// Loaded before a process, whose clock then runs an hour ahead.
const { now } = Date;
Date.now = () => now() + 3_600_000;
