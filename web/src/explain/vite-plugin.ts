import type { Plugin } from 'vite';

/** KaTeX offers each font in three formats. Every browser that runs the engine reads WOFF2, so the rest stay out. */
export function katexWoff2Only(): Plugin {
  return {
    name: 'katex-woff2-only',
    enforce: 'pre',
    transform: {
      filter: { id: /katex\.min\.css$/ },
      handler: (css) => css.replace(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ''),
    },
  };
}
