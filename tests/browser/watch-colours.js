// Reports the colours of each text in both themes as it appears, so that passing states are seen.
// Texts that look alike are reported once. A window's name outlasts its pages, so it lists them.

{
  // WCAG asks nothing of a control that cannot be used. A board's cells are read all the same.
  const UNUSABLE =
    ":disabled, :has(> :disabled), [aria-disabled=true]:not(.cell), button[aria-busy]";
  const root = () => document.documentElement;
  const seen = new Set(JSON.parse(window.name || "[]"));
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

  /** One over the other, in whatever notation the browser gives them. */
  const paint = (layers) => {
    for (const [colour, opacity] of layers) {
      Object.assign(canvas, { fillStyle: colour, globalAlpha: opacity });
      canvas.fillRect(0, 0, 1, 1);
    }
    return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  };

  const lookOf = ({ element, pseudo }) => {
    const style = getComputedStyle(element, pseudo);
    const styles = pseudo ? [style] : [];
    for (let one = element; one; one = one.parentElement) styles.unshift(getComputedStyle(one));
    const grounds = [["white", 1]];
    let opacity = 1;
    for (const one of styles) {
      opacity *= one.opacity;
      if (one.backgroundColor !== "rgba(0, 0, 0, 0)") grounds.push([one.backgroundColor, opacity]);
    }
    const points = 0.75 * Number.parseFloat(style.fontSize);
    return {
      grounds,
      ink: [element instanceof SVGElement ? style.fill : style.color, opacity],
      isLarge: points >= (style.fontWeight >= 700 ? 14 : 18),
    };
  };

  function* texts() {
    const isWorded = (text) => /[\p{L}\p{N}]/u.test(text);
    for (const element of document.body.querySelectorAll("*")) {
      if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
      if (element.closest(UNUSABLE)) continue;
      const own = [...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE);
      if (element.value || own.some(({ data }) => isWorded(data))) yield { element };
      // Stylesheets hold no words, so theirs come from these attributes.
      if (!Object.keys(element.dataset).length) continue;
      for (const pseudo of ["::before", "::after"]) {
        const { content } = getComputedStyle(element, pseudo);
        if (content.startsWith('"') && isWorded(content)) yield { element, pseudo };
      }
    }
  }

  const look = () => {
    const fresh = [...texts()].filter((text) => {
      const key = JSON.stringify(lookOf(text));
      return !seen.has(key) && seen.add(key);
    });
    if (!fresh.length) return;
    window.name = JSON.stringify([...seen]);
    for (const _ of ["the other theme", "the page's own"]) {
      const theme = root().classList.toggle("light") ? "light" : "dark";
      const measure = (text) => {
        const { grounds, ink, isLarge } = lookOf(text);
        const { localName, classList } = text.element;
        const name = [localName, ...classList].join(".") + (text.pseudo ?? "");
        const where = `${name} on ${location.pathname}`;
        return { theme, where, isLarge, ground: paint(grounds), ink: paint([...grounds, ink]) };
      };
      reportColours(fresh.map(measure));
    }
  };

  addEventListener("load", () => {
    if (!document.styleSheets.length) return;
    let frame = 0;
    new MutationObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(look);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    look();
  });
}
