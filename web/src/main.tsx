import { render } from "preact";
import { Page } from "./Page";
import "./styles/theme.css";
import "./styles/page.css";
import "./styles/controls.css";
import "./styles/match.css";
import "./styles/board.css";
import "./styles/rules.css";
import "./styles/explore.css";

render(<Page />, document.getElementById("page") ?? document.body);
