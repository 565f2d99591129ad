"""A ceiling on each account's requests, far above any person's pace, for scripts that run away."""

import time

from django.conf import settings
from django.core.cache import cache
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle


class AccountThrottle(BaseThrottle):
    """Counts by the clock's minute. The built-in throttle copies every recent request's time, each call."""

    def allow_request(self, request: Request, view: object) -> bool:
        key = f"requests:{request.user.pk}:{int(time.time() // 60)}"
        cache.add(key, 0, timeout=120)
        return bool(cache.incr(key) <= settings.REQUESTS_PER_MINUTE)

    def wait(self) -> float:
        return 60 - time.time() % 60
