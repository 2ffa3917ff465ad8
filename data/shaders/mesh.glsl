// Plain triangles.
void mesh(inout Vertex vertex)
{
    vertex.position = in_position;
    vertex.uv = in_uv;
}
