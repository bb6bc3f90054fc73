/* Whether this build runs under AddressSanitizer, which gcc and clang announce differently. */
#ifndef GW_SANITIZER_H
#define GW_SANITIZER_H
#if defined(__SANITIZE_ADDRESS__)
#define GW_ADDRESSES_ARE_CHECKED 1
#elif defined(__has_feature)
#define GW_ADDRESSES_ARE_CHECKED __has_feature(address_sanitizer)
#else
#define GW_ADDRESSES_ARE_CHECKED 0
#endif
#endif
