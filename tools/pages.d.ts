// What the pages use beyond the interfaces that tsconfig.json gives them, which leave out whatever
// only one browser had at the time. Add nothing that Chromium 94 lacks, unless it is optional.

interface HTMLDialogElement {
  returnValue: string;
  close(value?: string): void;
  showModal(): void;
}

interface Navigator {
  audioSession?: { type: string };
  wakeLock?: { request(): Promise<{ released: boolean }> };
}

/** Made by catbox/web/pages.py. */
declare module "*/catalogue.js" {
  const catalogue: {
    language: string;
    languages: string[];
    messages: Record<string, string[]>;
    plural: number[];
  };
  export default catalogue;
}
