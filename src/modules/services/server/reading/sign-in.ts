// Tells when a service, or a proxy in front of it, asks a person to sign in.

import type { ServiceReply } from "../http.ts";

const SIGN_IN = /\b(log|sign)[ _-]?(in|on)\b|\b(sso|saml|oauth2?|openid)\b|登录/i;

/** OAuth and SAML send these, whatever the identity provider's address is. */
const SSO_PARAMETER = /[?&](response_type|redirect_uri|SAMLRequest)=/;

const TITLES = /<(title|h1)[^<]{0,300}|<form[^>]{0,300}/gi;
const PROMPTS = /<(h[2-4]|button)[^<]{0,300}|<meta[^>]{0,300}refresh[^>]{0,300}|\blocation\b[^;<\n]{0,300}/gi;
const ASKS_WHO = /<input[^>]{0,300}\b(type|name|autocomplete)=["']?(e-?mail|user_?name)\b/i;

/** A page with more text than this has something of its own to say. */
const BARE_PAGE_CHARS = 300;

const isAboutSignIn = (text: string): boolean => SIGN_IN.test(text) || SSO_PARAMETER.test(text);

const isBare = (html: string): boolean =>
  html.replace(/<(script|style)\b.*?(<\/\1>|$)|<[^<>]*>|\s+/gis, "").length <= BARE_PAGE_CHARS;

export function asksToSignIn({ text, url }: ServiceReply): boolean {
  const mentions = (parts: RegExp): boolean => (text.match(parts) ?? []).some(isAboutSignIn);
  if (/type=["']?password/i.test(text) || SIGN_IN.test(url.pathname) || mentions(TITLES)) return true;
  // An ordinary page may have these too, for a session that ends or for a newsletter.
  return (mentions(PROMPTS) || ASKS_WHO.test(text)) && isBare(text);
}

export const redirectsToSignIn = ({ status, headers }: ServiceReply): boolean =>
  status >= 300 && status < 400 && isAboutSignIn(headers.get("location") ?? "");
