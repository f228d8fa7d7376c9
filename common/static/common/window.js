// A classic script that names the window's shape on <html>, for the table's layouts. They go by the
// size of the print, which a media query cannot, and iOS 15 has no container queries.
{
  const root = document.documentElement;

  const measure = () => {
    const rem = parseFloat(getComputedStyle(root).fontSize);
    const narrower = (rems) => !matchMedia(`(min-width: ${rems * rem}px)`).matches;
    const taller = (rems) => !matchMedia(`(max-height: ${rems * rem}px)`).matches;
    const short = !taller(30);
    const [wide, sideways] = [!narrower(56) && !short, !narrower(30) && short];
    const shapes = {
      wide,
      sideways,
      upright: !wide && !sideways,
      low: !taller(46),
      tight: narrower(26) || short,
      tiny: narrower(21),
      "two-rivals": narrower(34) || short,
      "one-rival": narrower(short ? 42 : 21),
    };
    for (const [name, holds] of Object.entries(shapes)) root.classList.toggle(`window-${name}`, holds);
  };

  addEventListener("resize", measure);
  new MutationObserver(measure).observe(root, { attributeFilter: ["data-print"] });
  measure();
}
