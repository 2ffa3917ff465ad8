/* Hiding the background of a model's skin. */
#ifndef FORMATS_SKIN_H
#define FORMATS_SKIN_H

#include "quench/assets.h"

/* Skins are often drawn on a loud colour, which filtering would smear onto the model. This paints
 * the area of one colour that holds the top left texel with the colours that border it. It spares
 * black, holes, and a colour that much of the model wears. `pixels` is of the model's skin size. */
void skin_fill_background(const q_mdl *model, uint8_t *pixels, uint32_t width, uint32_t height);

#endif
