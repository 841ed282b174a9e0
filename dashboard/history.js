// Streamlit adds a history entry for every change of the address, and on `switch_page` it first
// writes the new page's parameters into the old page's entry. Here only another page, New or
// a lesson adds one. So Back leaves a page, and Forward returns to it as it was left.
if (!window.znifHistory) {
  window.znifHistory = true;
  const push = history.pushState.bind(history);
  history.pushState = (state, title, address) => {
    const to = new URL(address, location);
    const page = to.searchParams.get("opens"); // see `address.py`
    if (page) {
      to.searchParams.delete("opens");
      to.pathname = new URL(page === "analyse" ? "." : page, location).pathname;
    }
    const gains = (key) => to.searchParams.has(key) && !new URL(location).searchParams.has(key);
    const opensLesson = page === "learn" && gains("lesson");
    if (opensLesson) document.querySelector(".st-key-navigation").scrollIntoView();
    try {
      if (to.pathname !== location.pathname || gains("new") || opensLesson) push(state, title, to);
      else history.replaceState(state, title, to);
    } catch {
      // Safari allows a hundred changes in ten seconds. The next one puts the address right.
    }
  };
}
