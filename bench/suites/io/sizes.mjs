export const SMALL = 1_000;
export const MEDIUM = 1_000_000;
export const LARGE = 100_000_000;
export const MEMORY_SIZES = [200_000_000, 2_000_000_000];
