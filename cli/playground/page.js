// Added to the end of simcord's app.js, so it can use that module's names and wrap its functions.
document.title = "Parlour playground";

// Simcord words a time such as "in 5 minutes" once and never again.
// Only the words are replaced: drawing the message afresh would lose a tap that is under way.
{
  const wording = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
  const units = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };
  const isRelative = /^(in|last|next) | ago$|^(now|tomorrow|yesterday)$/;

  setInterval(() => {
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      if (!isRelative.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const unit = Object.keys(units).find((name) => Math.abs(seconds) >= units[name]) ?? "second";
      const words = wording.format(Math.round(seconds / units[unit]), unit);
      if (time.textContent !== words) time.textContent = words;
    }
  }, 1000);
}

// An edit is drawn only once its pictures have loaded, so that they never collapse meanwhile.
{
  const missed = new Set();
  const install = installSnapshot;
  installSnapshot = async (snapshot, force) => {
    if (snapshot.viewerId === state.viewerId) {
      const known = state.snapshot.assets;
      assets.update({ ...known, ...snapshot.assets });
      const pictures = Object.keys(snapshot.assets).filter(
        (id) => !known[id] && snapshot.assets[id].contentType.startsWith("image/"),
      );
      for (const id of pictures.filter((id) => !missed.has(id))) {
        try {
          await Object.assign(new Image(), { src: await assets.load(id) }).decode();
          snapshot.assets[id] = assets.manifest(id); // This has the picture's size.
        } catch {
          missed.add(id); // A later edit has probably replaced it, so wait for the next snapshot.
          return false;
        }
      }
    }
    return install(snapshot, force);
  };
}

// The buttons of the message last tapped, or else the one opened at, stay put when it changes height.
// Those of the newest message also do when one above it grows.
{
  let tapped = null;
  ui.timeline.addEventListener("click", (event) => { tapped = event.target.closest("article"); }, true);

  // Of a message that is too tall for the screen, a board shows its buttons, and prose its start.
  globalThis.bringIntoView = (message) => {
    const picture = message.querySelector(".gallery-image");
    const wordsAbove = picture?.getBoundingClientRect().top - message.getBoundingClientRect().top;
    const ifTooTall = picture && wordsAbove < ui.timeline.clientHeight / 2 ? "end" : "start";
    const fits = message.offsetHeight <= ui.timeline.clientHeight;
    message.scrollIntoView({ block: fits ? "nearest" : ifTooTall });
  };

  const render = renderSnapshot;
  renderSnapshot = (...how) => {
    const message = tapped?.isConnected ? tapped : ui.timeline.querySelector(".message-surface");
    const before = message?.getBoundingClientRect();
    const screen = ui.timeline.getBoundingClientRect();
    // Simcord omits this after a change of person, and then stops scrolling before pictures load.
    if (!state.snapshot) timeline.begin();
    render(...how);
    if (!message?.isConnected || before.bottom <= screen.top || before.top >= screen.bottom) return;
    const after = message.getBoundingClientRect();
    const isNewest = message === [...ui.timeline.querySelectorAll("article")].at(-1);
    const isPushedDown = isNewest && after.bottom - before.bottom >= 1;
    if (Math.abs(after.height - before.height) < 1 && !isPushedDown) return;
    ui.timeline.scrollTop += after.bottom - before.bottom;
    bringIntoView(message);
  };
}

// A tab chooses its channel, and keeps that and its person through a reload.
{
  const label = Object.assign(document.createElement("label"), { className: "viewer-control" });
  label.innerHTML = '<select aria-label="Channel"></select>';
  ui.toolbar.prepend(label);
  const picker = label.firstChild;
  const goTo = (channel_id) => dispatch("viewer", { viewer_id: state.viewerId, channel_id });
  picker.addEventListener("change", () => goTo(picker.value));

  // The bot's links to its own messages would otherwise lead to the real Discord.
  ui.timeline.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="https://discord.com/channels/"]');
    if (!link) return;
    event.preventDefault();
    const [channel, message] = link.pathname.split("/").slice(3);
    if (channel !== state.snapshot.channelId) goTo(channel);
    else if (message) dispatch("focus", { target_id: message });
  });

  const render = renderSnapshot;
  renderSnapshot = (snapshot, ...how) => {
    render(snapshot, ...how);
    const { channels, channelId, viewerId } = snapshot;
    if (picker.length !== channels.length) {
      picker.replaceChildren(...channels.map(({ id, name }) => new Option(name, id)));
    }
    picker.value = channelId;
    sessionStorage.tab = JSON.stringify({ viewer_id: viewerId, target_id: channelId });
    // Simcord's server is not told when a form is cancelled, and lists no members while one is open.
    if (snapshot.modal && !state.modalHandle) dispatch("refresh", { cancelled: snapshot.modal.handle });
  };
}

// The status line speaks to a player, where simcord's speaks to the author of a test.
actions.message = ({ receipt }) => {
  if (state.pendingAction) return "Waiting for the bot…";
  return receipt && receipt.settlement !== "settled" ? "That did not go through. Try again." : "";
};

// A tab says when the playground has stopped, and reloads itself when that is back.
{
  const notice = Object.assign(document.createElement("p"), { id: "stopped", role: "alert", hidden: true });
  document.body.append(notice);

  setInterval(() => {
    const isRefused = state.diagnostics.some(({ code }) => /bootstrap-failed|missing-capability/.test(code));
    notice.textContent = isRefused
      ? "This tab cannot join the playground. Close any spare tabs, and open the address that it printed."
      : "The playground has stopped. Start it again, and this tab will carry on.";
    notice.hidden = !(isRefused || state.closed || ["error", "uncertain"].includes(state.transport.state));
    if (state.closed) fetch("/").then(() => location.reload(), () => {});
  }, 1000);
}
