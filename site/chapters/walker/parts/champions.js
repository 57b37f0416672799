/** The champions that ship in data/, each with how it was raised. @type {Record<string, string>} */
export const CHAMPIONS = { walker: "Raised in calm", "walker-shoved": "Raised with shoves" };
