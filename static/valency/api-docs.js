const domNode = document.getElementById("api-docs");
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, validatorUrl: null });
