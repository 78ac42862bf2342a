/*! Includes Preact, MIT licence, copyright (c) 2015-present Jason Miller,
    and jsdiff, whose licence is in the file jsdiff-licence. */
import { render } from "preact";
import { App } from "./components/app.tsx";
import { fixTimesInLink } from "./place.ts";

fixTimesInLink();
render(<App />, document.body);
