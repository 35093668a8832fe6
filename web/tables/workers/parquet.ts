import { serve_imports } from '../import.ts';
import { split } from '../parquet.ts';

export const serve = (port: MessagePort) => serve_imports(port, split);
