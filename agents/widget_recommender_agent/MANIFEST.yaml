name: Widget recommender
description: Chooses the widget that suits a request and its data, or says that none does.
version: 1.0.0
top_level: false
tools: [list_widget_types]
briefings: [widgets, custom_widgets]
