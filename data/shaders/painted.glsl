// A colour for each vertex.
void painted(inout Vertex vertex)
{
    vertex.color = in_color;
}
