// The worker that reads a table.
export { serve } from '../tables/import.ts';
