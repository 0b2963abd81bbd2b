import { render } from "preact";
import { Page } from "./Page";
import { keepFocusInPlace } from "./widgets/focus";
import "./styles/theme.css";
import "./styles/page.css";
import "./styles/controls.css";
import "./styles/match.css";
import "./styles/board.css";
import "./styles/figures.css";
import "./styles/rules.css";
import "./styles/explore.css";

keepFocusInPlace();
render(<Page />, document.getElementById("page") ?? document.body);
