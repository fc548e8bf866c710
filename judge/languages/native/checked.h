/* Included before each file that is built with sanitizers. It turns on the library's checks. */

#pragma GCC system_header

#define JUDGE_SANITIZED

#ifdef __cplusplus
#define _GLIBCXX_DEBUG 1
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_EXTENSIVE

/* These checks read a whole range, which would make each binary search or step of a heap linear. */
#if __has_include(<debug/debug.h>)
#include <bits/c++config.h>
#include <debug/debug.h>
#undef __glibcxx_requires_partitioned_lower
#undef __glibcxx_requires_partitioned_upper
#undef __glibcxx_requires_partitioned_lower_pred
#undef __glibcxx_requires_partitioned_upper_pred
#undef __glibcxx_requires_heap
#undef __glibcxx_requires_heap_pred
#define __glibcxx_requires_partitioned_lower(...)
#define __glibcxx_requires_partitioned_upper(...)
#define __glibcxx_requires_partitioned_lower_pred(...)
#define __glibcxx_requires_partitioned_upper_pred(...)
#define __glibcxx_requires_heap(...)
#define __glibcxx_requires_heap_pred(...)
#endif
#endif
