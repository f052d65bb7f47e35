"""NetBox's settings for the tests. It contacts nothing."""
from os import environ

ALLOWED_HOSTS = ["*"]
SECRET_KEY = "made-up-for-tests-" * 4
API_TOKEN_PEPPERS = {1: SECRET_KEY}
DATABASES = {
    "default": {
        "NAME": "postgres",
        "USER": "postgres",
        "HOST": "127.0.0.1",
        "PORT": environ["POSTGRES_PORT"],
        "CONN_MAX_AGE": 300,
    }
}
REDIS = {
    use: {"HOST": "127.0.0.1", "PORT": int(environ["REDIS_PORT"]), "DATABASE": number}
    for number, use in enumerate(["tasks", "caching"])
}
CENSUS_REPORTING_ENABLED = False
COPILOT_ENABLED = False
ISOLATED_DEPLOYMENT = True

# Anyone may read the sites, so a reply to a read does not prove that a token was sent.
LOGIN_REQUIRED = False
EXEMPT_VIEW_PERMISSIONS = ["dcim.site"]

# Below the number of devices, so that no one request gives them all.
MAX_PAGE_SIZE = 120
