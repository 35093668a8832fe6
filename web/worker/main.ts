// The script of the library's worker.
import { serve } from './serve.ts';

declare const self: MessagePort;

serve(self);
