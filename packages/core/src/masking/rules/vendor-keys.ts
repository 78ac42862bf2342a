// How vendors start their keys, so that they can be recognised. Most of these facts come from the rules of
// gitleaks (https://github.com/gitleaks/gitleaks, MIT). A prefix that ordinary ids also have is left out.
const PREFIXES = [
  "[sr]k_(?:live|test|prod)_|whsec_", // Stripe
  "sk-", // OpenAI, Anthropic
  "hf_|pplx-", // Hugging Face, Perplexity
  "gh[pousr]_|github_pat_|gl(?:pat|ptt|dt|rt)-", // GitHub, GitLab
  "xox[abeoprs]-|xapp-", // Slack
  "npm_|pypi-|rubygems_", // Package registries
  "AIza|GOCSPX-|ya29\\.", // Google
  "SG\\.|xkeysib-", // SendGrid, Brevo
  "shp(?:at|ca|pa|ss)_|sq0(?:atp|csp)-|shippo_(?:live|test)_", // Shopify, Square, Shippo
  "do[opr]_v1_|fo1_|pul-|dapi", // DigitalOcean, Fly.io, Pulumi, Databricks
  "pscale_(?:tkn|oauth|pw)_", // PlanetScale
  "hv[bs]\\.|dp\\.pt\\.|AGE-SECRET-KEY-", // Vault, Doppler, age
  "glsa_|sntryu_|NRAK-|dt0c01\\.", // Grafana, Sentry, New Relic, Dynatrace
  "lin_api_|ntn_|ATATT3|PMAK-", // Linear, Notion, Atlassian, Postman
].join("|");

export const VENDOR_PREFIX: RegExp = new RegExp(PREFIXES);

/** A key starts a word, also after an escape such as \n or %3D. One whose prefix ends in a dot may hold more dots. */
export const VENDOR_KEY: RegExp = new RegExp(
  `(?<!(?<!\\\\|%\\w)[a-zA-Z\\d])()((?:${PREFIXES})(?:(?<=\\.)[\\w.-]{19,}[\\w-]|[\\w-]{20,}))`,
  "g",
);

/** Tells `npm_package_dependencies_left_pad` from a key, whose characters after the prefix are random. */
export function isOrdinaryName(name: string): boolean {
  return !/[a-z\d][A-Z]|[a-z\d]{24}/.test(name.replace(VENDOR_PREFIX, ""));
}
