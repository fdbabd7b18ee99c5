from typing import Any

MEMBERS_ONLY = ("/api/v1/assignments/", "/api/v1/batches/", "/api/v1/drafts/", "/api/v1/jobs/")
FAILURES = {
    "400": "A filter or a field is not valid.",
    "401": "This needs a valid token.",
    "403": "Your account may not do this.",
    "404": "There is no such thing that you may see.",
    "409": "It is refused, as when it was changed in the meantime. Nothing was saved.",
    "429": "Too many requests. Retry-After says how long to wait.",
}


def add_access_and_failures(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    for path, operations in result["paths"].items():
        for method, operation in operations.items():
            if method != "get":
                operation["security"] = [{"tokenAuth": []}]
            elif not path.startswith(MEMBERS_ONLY):
                operation["security"].append({})  # no account is needed
            for code, description in FAILURES.items():
                if code != "409" or method != "get":
                    operation["responses"][code] = {"description": description}
    return result
