from django import template

from apps.browse.forms_in_words import describe_form

register = template.Library()
register.filter("form_name", describe_form)
