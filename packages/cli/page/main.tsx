/*! Includes Preact, MIT licence, copyright (c) 2015-present Jason Miller,
    and jsdiff, BSD 3-Clause licence, copyright (c) 2009-2015 Kevin Decker. */
import { render } from "preact";
import { App } from "./components/app.tsx";
import { fixTimesInLink } from "./place.ts";

fixTimesInLink();
render(<App />, document.body);
