/** 32 well-spread bits. For finding repeats and drawing samples: no list's order hangs on them. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return mixHash(hash, text.length);
}

export function mixHash(hash: number, value: number): number {
  const stirred = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) ^ value;
  const spread = Math.imul(stirred ^ (stirred >>> 13), 0x297a2d39);
  return spread ^ (spread >>> 16);
}
