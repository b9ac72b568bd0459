import type { StoredNode } from '../library/api/records.js';

/** The metadata goes out as it is stored, since JSON.stringify of a parsed one would round long numbers. */
export function nodeJson({ referenceId, side, metadataJson, createdAt }: StoredNode): string {
  return `${JSON.stringify({ referenceId, side, createdAt }).slice(0, -1)},"metadata":${metadataJson}}`;
}

export function nodePageJson({ nodes, next }: { nodes: StoredNode[]; next: string | null }): string {
  return `{"nodes":[${nodes.map(nodeJson).join(',')}],"next":${JSON.stringify(next)}}`;
}
