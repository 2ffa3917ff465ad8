#include "tools/material/explain.h"

#include <stdio.h>

static void print_image(const mtr_image *image)
{
    printf("%s", image->name);
    for (size_t i = 0; i < image->input_count; i++) {
        printf("%s", i ? ", " : "(");
        print_image(image->inputs[i]);
    }
    for (size_t i = 0; i < image->number_count; i++)
        printf(", %g", image->numbers[i]);
    if (image->input_count)
        printf(")");
}

static void print_ambient_stage(const mtr_stage *stage)
{
    static const char *const factors[] = {
        [MTR_FACTOR_ZERO] = "zero",
        [MTR_FACTOR_ONE] = "one",
        [MTR_FACTOR_SRC_COLOR] = "src_color",
        [MTR_FACTOR_ONE_MINUS_SRC_COLOR] = "one_minus_src_color",
        [MTR_FACTOR_SRC_ALPHA] = "src_alpha",
        [MTR_FACTOR_ONE_MINUS_SRC_ALPHA] = "one_minus_src_alpha",
        [MTR_FACTOR_DST_COLOR] = "dst_color",
        [MTR_FACTOR_ONE_MINUS_DST_COLOR] = "one_minus_dst_color",
        [MTR_FACTOR_DST_ALPHA] = "dst_alpha",
        [MTR_FACTOR_ONE_MINUS_DST_ALPHA] = "one_minus_dst_alpha",
        [MTR_FACTOR_SRC_ALPHA_SATURATE] = "src_alpha_saturate",
    };
    static const char *const layouts[] = {
        [MTR_LAYOUT_FLAT] = "map",
        [MTR_LAYOUT_CUBE] = "cubeMap",
        [MTR_LAYOUT_CAMERA_CUBE] = "cameraCubeMap",
    };
    if (stage->flags & MTR_SKIPPED) {
        printf("left out");
        return;
    }
    printf("blend gl_%s, gl_%s  %s ", factors[stage->source], factors[stage->destination],
           layouts[stage->layout]);
    print_image(stage->image);
    if (stage->condition != MTR_ONE)
        printf("  (conditional)");
}

void explain_material(const mtr_material *material)
{
    static const char *const coverages[] = {
        [MTR_OPAQUE] = "opaque",
        [MTR_PERFORATED] = "perforated",
        [MTR_TRANSLUCENT] = "translucent",
    };
    printf("material: %s\ncoverage: %s\nsort: %g\n", material->name, coverages[material->coverage],
           material->sort);
    printf("groups: %s", material->group_count ? "" : "none");
    for (size_t i = 0; i < material->group_count; i++)
        printf("[%s]", material->groups[i].letters);
    printf("\nambient stages: %zu\n", material->ambient.count);
    for (size_t i = 0; i < material->ambient.count; i++) {
        printf("  %zu: ", i + 1);
        print_ambient_stage(&material->ambient.items[i]);
        printf("\n");
    }
}
