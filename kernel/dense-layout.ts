// The memory of vector fields. src/search/vectors/sketch.ts defines the terms.

/** A coordinate of 1, as a 16-bit word. */
export const VECTOR_UNIT: u32 = 32767;
/** Vectors of words are padded with zeros to a multiple of this many coordinates, and heads to one of HEAD_PADDING. */
export const VECTOR_PADDING: u32 = 32;
export const HEAD_PADDING: u32 = 16;
/** Products of bytes are summed in 16 bits over this many 32-bit words, and then widened. */
export const SEGMENT_WORDS: u32 = 24;
/** Owners that are multiplied together. */
export const DENSE_OWNERS: u32 = 4;

// A sketch, in bytes: five floats, then its head. A head of bytes has a word before each segment that undoes the partner's offset.
/** What one unit of the head stands for. */
export const SKETCH_STEP: u32 = 0;
export const SKETCH_LENGTH: u32 = 4;
export const SKETCH_ERROR: u32 = 8;
export const SKETCH_REST: u32 = 12;
export const SKETCH_BIAS: u32 = 16;
export const SKETCH_HEAD: u32 = 20;

// What all steps of one field share, in bytes. First the offsets of its parts of a tile.
/** A number that no other tile has had, since tiles take turns at one address. */
export const FIELD_SERIAL: u32 = 0;
/** Floats: the steps of eight rows, their rests and their biases; then those of the next eight. */
export const FIELD_FLOATS: u32 = 4;
/** Eight rows of the first word of their heads, then of the next word, and so on; then the next eight rows. */
export const FIELD_HEADS: u32 = 8;
/** Each row's whole vector. */
export const FIELD_VECTORS: u32 = 12;
export const FIELD_HEAD_WORDS: u32 = 16;
export const FIELD_VECTOR_BYTES: u32 = 20;
export const FIELD_IS_BYTES: u32 = 24;
/** Floats: a product of whole vectors earns `product × factor + margin`. */
export const FIELD_FACTOR: u32 = 28;
export const FIELD_MARGIN: u32 = 32;
/** How many heads are multiplied in the time of one whole vector. */
export const FIELD_HEADS_A_VECTOR: u32 = 36;
/** The addresses of scratch memory: the owners' heads, interleaved; a plane of sums for each owner; a plane of credits. */
export const FIELD_OWN: u32 = 40;
export const FIELD_SUMS: u32 = 44;
export const FIELD_SUMS_BYTES: u32 = 48;
export const FIELD_CREDITS: u32 = 52;
/** The tile and the owners whose sums are there. */
export const FIELD_SUMMED_TILE: u32 = 56;
export const FIELD_SUMMED_OWNERS: u32 = 60;
/** Whether the credits come from heads. */
export const FIELD_IS_LOOSE: u32 = 76;
export const FIELD_BYTES: u32 = 80;

// A field's step in a query, in bytes, after the start that credit.ts reads.
export const DENSE_FIELD: u32 = 16;
/** The bytes from here to this field's step in the query that scans next, or 0. */
export const DENSE_NEXT: u32 = 20;
export const DENSE_OWNER: u32 = 24;
/** Floats: a row earns `sum × its step × STEP + its rest × REST + its bias + BIAS`. */
export const DENSE_STEP: u32 = 28;
export const DENSE_REST: u32 = 32;
export const DENSE_BIAS: u32 = 36;
/** The owner's head, and then its whole vector. */
export const DENSE_HEAD: u32 = 40;
