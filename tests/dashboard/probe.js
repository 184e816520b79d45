// Reports how the browser laid out each frame. The page itself may run no script.
function luminance(colour) {
  const [r, g, b] = colour.match(/[\d.]+/g).map((part) => part / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function background(element) {
  const colour = getComputedStyle(element).backgroundColor;
  return colour === "rgba(0, 0, 0, 0)" ? background(element.parentElement) : luminance(colour);
}

function contrast(element) {
  const pair = [luminance(getComputedStyle(element).color), background(element)];
  return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
}

function measure(frame) {
  const page = frame.contentDocument;
  const all = (selector) => [...page.querySelectorAll(selector)];
  all("details").forEach((details) => (details.open = true));
  return {
    overflow: page.documentElement.scrollWidth - frame.clientWidth,
    background: background(page.body),
    contrast: Math.min(...all("body *").filter((one) => one.innerText).map(contrast)),
    sections: Object.fromEntries(all("section").map((one) => [one.id, one.innerText])),
    title: page.title,
    active: all("script, img, iframe, link, [src], [onerror]").length,
    links: all("a:not([href^='#'])").map((link) => link.href),
    dots: all("#evals circle").map((dot) => [dot.className.baseVal, dot.getBoundingClientRect().x]),
  };
}

onload = () => {
  const frames = [...document.querySelectorAll("iframe")].map(measure);
  document.body.textContent = encodeURIComponent(JSON.stringify(frames));
};
