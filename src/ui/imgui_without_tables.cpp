// Stands in for imgui_tables.cpp. We draw no ImGui tables, but its other files refer to these,
// which would put all of their code into the download.
#include <imgui_internal.h>

void ImGui::EndTable() {}
void ImGui::EndColumns() {}
void ImGui::TableSettingsAddSettingsHandler() {}
void ImGui::TableGcCompactSettings() {}
void ImGui::TableGcCompactTransientBuffers(ImGuiTable* /*table*/) {}
void ImGui::TableGcCompactTransientBuffers(ImGuiTableTempData* /*table*/) {}
void ImGui::TablePushBackgroundChannel() {}
void ImGui::TablePopBackgroundChannel() {}
void ImGui::TablePushColumnChannel(int /*column_n*/) {}
void ImGui::TablePopColumnChannel() {}
void ImGui::PushColumnsBackground() {}
void ImGui::PopColumnsBackground() {}
