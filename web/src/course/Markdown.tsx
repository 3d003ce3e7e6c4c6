/** A teacher's text. Tokens become elements and no HTML is ever parsed, so nothing in it can run or load anything. */
import { Marked, type MarkedToken, type Token, type Tokens } from 'marked';
import { type ComponentChildren, h } from 'preact';
import { useMemo } from 'preact/hooks';
import { Tex } from '../explain/Tex.tsx';

/** As in Pandoc, "$5 and $6" is money: a formula neither starts nor ends with a space, and no digit follows it. */
const formula = /^(?:\$\$((?:\\[\s\S]|[^\\$])+)\$\$|\$(?!\s)((?:\\.|[^\\$\n])+)(?<!\s)\$(?!\d))/;

const markdown = new Marked({
  tokenizer: { html: () => undefined, tag: () => undefined },
  extensions: [
    {
      name: 'formula',
      level: 'inline',
      start: (source) => (source.includes('$') ? source.indexOf('$') : undefined),
      tokenizer(source) {
        const [raw, display, inline] = formula.exec(source) ?? [];
        return raw ? { type: 'formula', raw, text: display ?? inline, display: display !== undefined } : undefined;
      },
    },
  ],
});

const tags: Partial<Record<string, string>> = {
  paragraph: 'p',
  heading: 'h4',
  blockquote: 'blockquote',
  strong: 'strong',
  em: 'em',
  del: 'del',
};

const cellsOf = (tag: 'th' | 'td', cells: Tokens.TableCell[]) =>
  h('tr', null, ...cells.map((cell) => h(tag, null, ...draw(cell.tokens))));

function drawOne(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'code':
      return <pre>{token.text}</pre>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'br':
    case 'hr':
      return h(token.type, null);
    case 'list':
      return h(
        token.ordered ? 'ol' : 'ul',
        { start: token.start || undefined },
        ...token.items.map((item) => h('li', null, ...draw(item.tokens))),
      );
    case 'table':
      return (
        <table class="table">
          <thead>{cellsOf('th', token.header)}</thead>
          <tbody>{token.rows.map((row) => cellsOf('td', row))}</tbody>
        </table>
      );
    // A picture would tell its host who is reading, so it is a link too.
    case 'image':
    case 'link':
      if (!/^(?:https?:\/\/|mailto:)/i.test(token.href)) return draw(token.tokens);
      return (
        <a href={token.href} target="_blank" rel="noreferrer">
          {token.text ? draw(token.tokens) : token.href}
        </a>
      );
    case 'space':
    case 'def':
      return null;
    default: {
      const inside =
        'tokens' in token && token.tokens ? draw(token.tokens) : ['text' in token ? token.text : token.raw];
      const tag = tags[token.type];
      return tag ? h(tag, null, ...inside) : inside;
    }
  }
}

function draw(tokens: Token[] = []): ComponentChildren[] {
  return tokens.map((token) => {
    if (token.type !== 'formula') return drawOne(token as MarkedToken);
    const { text, display } = token as Tokens.Generic;
    return h(
      'span',
      { class: display ? 'display-formula' : undefined },
      <Tex>{display ? `\\displaystyle ${text}` : text}</Tex>,
    );
  });
}

export function Markdown({ children }: { children: string }) {
  const content = useMemo(() => draw(markdown.lexer(children)), [children]);
  return children.trim() ? <div class="markdown">{content}</div> : null;
}
