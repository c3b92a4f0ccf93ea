/**
 * Sends the lessons' links to the playground, which is no file of their folder, to a new tab.
 * @param {URL} address
 */
export function redirectLinks(address) {
  const name = address.pathname.slice(address.pathname.lastIndexOf("/"));
  /** @param {Event} event */
  const redirect = (event) => {
    const link = event.target instanceof Element && event.target.closest(".jp-RenderedMarkdown a");
    if (link instanceof HTMLAnchorElement && link.origin === address.origin && link.pathname.endsWith(name)) {
      link.href = address.href + link.hash;
      link.target = "_blank";
      event.stopPropagation(); // or JupyterLab would look for the file
    }
  };
  for (const type of ["click", "auxclick", "contextmenu"]) document.addEventListener(type, redirect, true);
}
