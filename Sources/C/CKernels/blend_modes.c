// The blend modes that need no division. `BlendChannel` in BlendModes.swift explains the units.
#include "kernels.h"

#if defined(__x86_64__)
#include "lanes.h"

// One channel of a pixel, with its alpha.
typedef struct {
    lanes level;
    lanes alpha;
} paint;

// Each lane of `yes` where `condition` is all ones, and otherwise that of `no`.
AVX2 static inline lanes choose(lanes condition, lanes yes, lanes no) {
    return (yes & condition) | (no & ~condition);
}

AVX2 static inline lanes mix(cp_blend_mode mode, paint source, paint backdrop) {
    lanes white = source.alpha * backdrop.alpha;
    lanes scaled_source = source.level * backdrop.alpha;
    lanes scaled_backdrop = backdrop.level * source.alpha;
    lanes multiply = source.level * backdrop.level;
    lanes screen = scaled_source + scaled_backdrop - multiply;

    switch (mode) {
    case CP_MULTIPLY: return multiply;
    case CP_SCREEN: return screen;
    case CP_OVERLAY: return choose(2 * backdrop.level <= backdrop.alpha, 2 * multiply, 2 * screen - white);
    case CP_HARD_LIGHT: return choose(2 * source.level <= source.alpha, 2 * multiply, 2 * screen - white);
    case CP_DARKEN: return least(scaled_source, scaled_backdrop);
    case CP_LIGHTEN: return most(scaled_source, scaled_backdrop);
    case CP_DIFFERENCE: return most(scaled_source, scaled_backdrop) - least(scaled_source, scaled_backdrop);
    case CP_EXCLUSION: return screen - multiply;
    }
}

// From products of two levels, which are at most `alpha`, to levels.
AVX2 static inline lanes levels(lanes products, lanes alpha) {
    return (lanes)over_255((__m256i)most(0, least(products, alpha)));
}

AVX2 ptrdiff_t cp_blend_by_mode(uint32_t *out, ptrdiff_t count, const uint32_t *source, cp_blend_mode mode) {
    ptrdiff_t done = 0;
    for (; done + VECTOR_PIXELS <= count; done += VECTOR_PIXELS) {
        __m256i top = load(source + done);
        if (_mm256_testz_si256(top, top)) continue;
        __m256i bottom = load(out + done);
        lanes top_alpha = channel(top, ALPHA);
        lanes bottom_alpha = channel(bottom, ALPHA);
        lanes alpha = (top_alpha + bottom_alpha) * 255 - top_alpha * bottom_alpha;

        __m256i result = placed(levels(alpha, alpha), ALPHA);
        for (int index = 0; index < COLOUR_CHANNELS; index++) {
            paint upper = {channel(top, index), top_alpha};
            paint lower = {channel(bottom, index), bottom_alpha};
            lanes unmixed = upper.level * (255 - lower.alpha) + lower.level * (255 - upper.alpha);
            result |= placed(levels(unmixed + mix(mode, upper, lower), alpha), index);
        }
        store(out + done, result);
    }
    return done;
}

#endif
