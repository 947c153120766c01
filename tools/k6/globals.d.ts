// k6 has it, but its types do not.
declare const console: { error(message: string): void };
