import { serve_imports } from '../import.ts';
import { split } from '../workbook.ts';

export const serve = (port: MessagePort) => serve_imports(port, split);
