# Dollhouse's rules for Varnish 7. They need the xkey module, which is in varnish-modules.
# Include this file after your backends, and before any vcl_recv that returns. See cdn.md.

import std;
import xkey;

# Who may purge if DOLLHOUSE_CDN_TOKEN is not set in Varnish's environment.
acl dollhouse_nodes {
    "127.0.0.1";
    "::1";
}

sub vcl_recv {
    if (req.method == "POST" && req.url == "/.dollhouse/purge") {
        call dollhouse_purge;
    }
}

sub dollhouse_purge {
    if (std.getenv("DOLLHOUSE_CDN_TOKEN") ~ ".") {
        if (req.http.Dollhouse-Token != std.getenv("DOLLHOUSE_CDN_TOKEN")) {
            return (synth(403));
        }
    } elseif (client.ip !~ dollhouse_nodes || req.http.X-Forwarded-For ~ ",") {
        # A second address means that a proxy on a listed machine has passed a visitor on.
        return (synth(403));
    }
    set req.http.Dollhouse-Purged = xkey.purge(req.http.Dollhouse-Purge);
    return (synth(200));
}

sub vcl_synth {
    if (resp.status == 200 && req.url == "/.dollhouse/purge") {
        set resp.http.Dollhouse-Purged = req.http.Dollhouse-Purged;
        return (deliver);
    }
}

# Who is a guest: a visitor with no cookies but those named here. All others go to the application,
# and Varnish keeps nothing that they get. The same goes for a request with Authorization.
sub vcl_req_cookie {
    std.collect(req.http.Cookie, "; ");

    # Other services' cookies. A guest's request loses them, so that guests share a page.
    set req.http.Dollhouse-Kept = regsuball(req.http.Cookie,
        "(^|;)\s*(_ga|_ga_\w+|_gid|_gat|_gat_[\w-]+|_gcl_\w+|_fbp|_fbc|_hj\w*|_pk_[\w.]+|_clck|_clsk|_uetsid|_uetvid|__hs\w*|hubspotutk|__cf\w*|_cfuvid|cf_clearance)=[^;]*", "");

    # Consent and the language, which pages may depend on. Add those of dollhouse.guest.cookies.
    if (regsuball(req.http.Dollhouse-Kept,
        "(^|;)\s*(OptanonConsent|OptanonAlertBoxClosed|CookieConsent|cookieconsent_status|cookieyes-consent|euconsent-v2|org\.springframework\.web\.servlet\.i18n\.CookieLocaleResolver\.LOCALE)=[^;]*", "") ~ "[^;\s]") {
        unset req.http.Dollhouse-Kept;
        return (pass);
    }

    if (req.http.Dollhouse-Kept ~ "=") {
        set req.http.Cookie = regsub(req.http.Dollhouse-Kept, "^[;\s]+", "");
    } else {
        unset req.http.Cookie;
    }
    unset req.http.Dollhouse-Kept;

    # Skips the built-in rule, which passes on any cookie.
    return;
}

sub vcl_backend_response {
    if (beresp.http.Surrogate-Key && beresp.http.Surrogate-Control ~ "^max-age=\d+$") {
        set beresp.http.xkey = beresp.http.Surrogate-Key;
        set beresp.ttl = std.duration(regsub(beresp.http.Surrogate-Control, "max-age=", "") + "s", 0s) - beresp.age;
        set beresp.grace = 0s;
    } elseif (beresp.http.Cache-Control !~ "(?i)max-?age" && !beresp.http.Expires) {
        # Varnish would keep it for two minutes, and no purge would reach it.
        set beresp.ttl = 0s;
    }
}

sub vcl_deliver {
    unset resp.http.xkey;
    unset resp.http.Surrogate-Key;
    unset resp.http.Surrogate-Control;
}
