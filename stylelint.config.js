// Only holds the stylesheets to the oldest browsers. Biome does the rest of the linting.
// Each plugin misses features that the other knows.

const ANY_VALUE = ["/./"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features", "stylelint-plugin-use-baseline"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        ignorePartialSupport: true,
        // Nothing is lost where these are missing.
        ignore: ["css-resize", "css-scrollbar", "css-touch-action", "text-size-adjust"],
      },
    ],
    // What all browsers had in the year of Safari 16.0. Anything newer goes inside @supports.
    "plugin/use-baseline": [
      true,
      {
        available: 2022,
        // Safari 16.0 has these, and the others caught up by their versions in .browserslistrc.
        ignoreAtRules: ["container"],
        ignoreSelectors: ["has", "marker"],
        ignoreUnits: ["/^cq/"],
        ignoreProperties: {
          "/^container/": ANY_VALUE,
          "accent-color": ANY_VALUE,
          outline: ANY_VALUE,
          // These are a finish that a page can do without.
          "mask-image": ANY_VALUE,
          resize: ANY_VALUE,
          "scrollbar-width": ANY_VALUE,
          "text-wrap": ANY_VALUE,
          // These go with their -webkit- twins.
          "print-color-adjust": ANY_VALUE,
          "text-size-adjust": ANY_VALUE,
          "user-select": ANY_VALUE,
        },
      },
    ],
    // Neither plugin knows these.
    "declaration-property-value-disallowed-list": [
      { content: [/["')]\s*\//], "/^(align|justify|place)-/": [/\bsafe\b/] },
      { message: (name, value) => `"${name}: ${value}" needs Safari 17` },
    ],
  },
};
