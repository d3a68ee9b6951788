// Every page works without script. This makes it live, and quicker to use.
import { watchForms } from "./forms.js";
import { watchKeys } from "./keys.js";
import { connect } from "./live.js";
import { offerNotifications } from "./notify.js";
import { followTranscript } from "./transcript.js";

// After a form, the address names an action or its notice. Reloading should show only the page.
const address = document.body.dataset.url ?? "/";
history.replaceState(null, "", address + location.hash);

watchForms(address);
watchKeys();
offerNotifications();
followTranscript();
connect(address);
